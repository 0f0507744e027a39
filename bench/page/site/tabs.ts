/** The tabs, kept in step with the URL's fragment. */
import { arrowKeys, byId, setTabStop } from './dom.ts';
import { setAddress } from './history.ts';

export function startTabs(): void {
  const tabs = [...byId('tabs').children] as HTMLElement[];
  const panelOf = (tab: HTMLElement): string => tab.getAttribute('aria-controls') ?? '';
  // With a slash, so that the browser finds no element to scroll to.
  const hashOf = (tab: HTMLElement): string => (tab === tabs[0] ? '' : `#/${panelOf(tab)}`);
  const follow = (): void => {
    const chosen = tabs.find((tab) => hashOf(tab) === location.hash) ?? tabs[0];
    setTabStop(chosen);
    for (const tab of tabs) {
      tab.setAttribute('aria-selected', String(tab === chosen));
      byId(panelOf(tab)).hidden = tab !== chosen;
    }
  };
  const open = (tab: HTMLElement): void => {
    setAddress({ hash: hashOf(tab) });
    follow();
  };
  for (const tab of tabs) tab.addEventListener('click', () => open(tab));
  arrowKeys(byId('tabs'), open);
  addEventListener('hashchange', follow);
  follow();
}
