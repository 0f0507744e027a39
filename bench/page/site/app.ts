import { redrawCharts } from './canvases.ts';
import { startChooser } from './chooser.ts';
import { startDemo } from './demo.ts';
import { byId } from './dom.ts';
import { readEnvironment, showEnvironment } from './environment.ts';
import { startRunner } from './runner.ts';
import { startTabs } from './tabs.ts';
import { startTheme } from './theme.ts';

const environment = readEnvironment();

startTheme(redrawCharts);
startTabs();
startChooser();
startRunner(environment);
startDemo();
showEnvironment(environment);
byId('no-script').remove();
