/** Drives the page's workers in a headless browser. */
import type { Page } from 'puppeteer-core';
import { type BrowserName, launch } from '../../test/support/browser.ts';
import type { CaseResult, Effort, Plan, Report } from './plan.ts';

/** It warms up for longer than the page's quick effort, so that a peer in JavaScript has been optimised. */
export const HEADLESS_EFFORT: Effort = { rounds: 9, warmUpMilliseconds: 200, sampleMilliseconds: 12 };

export interface Session {
  readonly name: BrowserName;
  /** It has the browser's name too. */
  readonly version: string;
  readonly page: Page;
}

export async function inBrowser<T>(name: BrowserName, url: string, use: (session: Session) => Promise<T>): Promise<T> {
  const browser = await launch(name);
  try {
    const page = await browser.newPage();
    await page.goto(url);
    return await use({ name, version: await browser.version(), page });
  } finally {
    await browser.close();
  }
}

/** Runs in the browser, on the page. */
export const askWorker = (plan: Plan): Promise<CaseResult[]> =>
  new Promise((resolve, reject) => {
    const results: CaseResult[] = [];
    const worker = new Worker('worker.js', { type: 'module' });
    worker.addEventListener('error', () => reject(new Error('the worker did not start')));
    worker.addEventListener('message', ({ data }: MessageEvent<Report>) => {
      if (data.type === 'result') results.push(data.result);
      if (data.type === 'done') resolve(results);
      if (data.type === 'failed') reject(new Error(data.reason));
      if (data.type === 'done' || data.type === 'failed') worker.terminate();
    });
    worker.postMessage(plan);
  });
