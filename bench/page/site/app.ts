import { redrawCharts } from './cards.ts';
import { startChooser } from './chooser.ts';
import { startDemo } from './demo.ts';
import { readEnvironment, showEnvironment } from './environment.ts';
import { startTabs, startTheme } from './masthead.ts';
import { startRunner } from './runner.ts';

const environment = readEnvironment();

startTheme(redrawCharts);
startTabs();
startChooser();
startRunner(environment);
startDemo();
showEnvironment(environment);
