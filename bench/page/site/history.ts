/**
 * What outlasts a reload, or leaving and coming Back. A browser would put the fields' values back without an event, so
 * they have autocomplete="off", and the page puts them back itself.
 */

type Name = 'filter' | 'demoCurve' | 'wantsKeys';

export const remember = (name: Name, value: string): void =>
  history.replaceState({ ...history.state, [name]: value }, '');

export const recalled = (name: Name): string => history.state?.[name] ?? '';

export const setAddress = (parts: Partial<Pick<URL, 'search' | 'hash'>>): void =>
  history.replaceState(history.state, '', Object.assign(new URL(location.href), parts));
