/** Light or dark. It follows the system until the visitor chooses, and then remembers the choice. */
import { byId, onClick } from './dom.ts';

const KEY = 'curvelanes-theme';

/** A browser that blocks storage throws at any use of it. The choice then lasts until the page is left. */
function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export function startTheme(onChange: () => void): void {
  const system = matchMedia('(prefers-color-scheme: dark)');
  const { dataset } = document.documentElement;
  const remembered = withStorage((storage) => storage.getItem(KEY));
  if (remembered === 'light' || remembered === 'dark') dataset.theme = remembered;
  const isDark = (): boolean => (dataset.theme ? dataset.theme === 'dark' : system.matches);
  const show = (): void => {
    byId('theme').setAttribute('aria-pressed', String(isDark()));
    onChange();
  };
  onClick('theme', () => {
    const theme = isDark() ? 'light' : 'dark';
    dataset.theme = theme;
    withStorage((storage) => storage.setItem(KEY, theme));
    show();
  });
  system.addEventListener('change', show);
  show();
}
