/** The benchmark page's second panel, which makes keys, agrees a secret and signs. */
import { expect, test } from 'vitest';
import { table } from '../support/table.ts';
import { inEachBrowser, leaveAndComeBack, PLAIN, textOf, textsOf, waitForText } from './page-site.ts';

inEachBrowser(false, (visit) => {
  const { open, press } = visit;

  test('works by keyboard alone', async () => {
    const { page } = visit;
    await open(PLAIN);
    const focused = () => page.evaluate(() => document.activeElement.id || document.activeElement.ariaLabel);
    await page.focus('#benchmark-tab');
    await press('ArrowRight', 'Tab', 'Tab', 'Tab');
    expect(await focused()).toBe('make-keys');
    expect(await page.$eval('#make-keys', (button) => getComputedStyle(button).outlineStyle)).toBe('solid');
    await press('Enter');
    await waitForText(page, '#keys', 'Alice');
    await press('Tab', 'Enter', 'Tab', 'Tab', 'Enter');
    expect(await textsOf(page, '.verdict')).toEqual(['Both have the same secret', 'The signature verifies']);
    await press('Tab', 'End', 'ArrowLeft', ' ');
    expect(await focused()).toMatch(/^Byte 62:/);
    expect(await textOf(page, '#verdict')).toBe('Verification fails');
    await press('Tab', 'Tab', 'Enter');
    expect(await textOf(page, '#verdict')).toBe('The signature verifies');
    await page.type('#message', '0');
    expect(await textOf(page, '#verdict')).toBe('Verification fails');
  });

  async function makeKeys(curve: string) {
    await visit.page.select('#demo-curve', curve);
    await visit.page.click('#make-keys');
    await waitForText(visit.page, '#keys', 'Alice');
  }

  test('signs on Enter in the message, or says that it needs keys', async () => {
    const { page } = visit;
    await open(`${PLAIN}?curves=#/try`);
    await page.type('#message', '\n');
    expect(await textOf(page, '#verdict')).toBe('Make keys first');
    await makeKeys('ed25519');
    await page.type('#message', '0\n');
    expect(await textOf(page, '#verdict')).toBe('The signature verifies');
  });

  test('describes the picked curve after Back', async () => {
    const { page } = visit;
    await open(`${PLAIN}#/try`);
    await page.select('#demo-curve', 'p384');
    await leaveAndComeBack(visit);
    expect(await page.$eval('#demo-curve', (picker) => picker.value)).toBe('p384');
    expect(await textOf(page, '#demo-facts')).toMatch(/^Weierstrass form, a group of 384 bits/);
  });

  test('keeps the verdict on a phone’s screen while a long signature is changed', async ({ onTestFinished }) => {
    const { page } = visit;
    const viewport = page.viewport();
    onTestFinished(() => page.setViewport(viewport));
    await page.setViewport({ width: 390, height: 664 });
    await open(`${PLAIN}?curves=#/try`);
    await makeKeys('p521');
    await page.click('#sign');
    for (const button of ['#signature :last-child', '#signature :first-child', '#change-byte']) {
      await page.$eval(button, (node) => node.scrollIntoView({ block: 'center' }));
      await page.click(button);
      const seen = await page.$eval('#verdict', (verdict) => {
        const { x, y, width, height } = verdict.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === verdict && verdict.textContent;
      });
      expect(seen, button).toBe('Verification fails');
    }
  });

  test('agrees, signs and notices a changed byte on every curve', async () => {
    const { page } = visit;
    await open(`${PLAIN}#/try`);
    expect(await page.$eval('#try', (panel) => panel.hidden)).toBe(false);
    for (const { id, reference } of table) {
      const seen = await page.evaluate(async (id) => {
        const get = (id) => document.getElementById(id);
        const codes = (id) => Array.from(get(id).querySelectorAll('code'), (code) => code.textContent);
        const verdictAfter = (button) => {
          get(button).click();
          return get('verdict').textContent;
        };
        get('demo-curve').value = id;
        get('demo-curve').dispatchEvent(new Event('change'));
        get('make-keys').click();
        while (get('agree').disabled && get('demo-error').hidden) await new Promise((wake) => setTimeout(wake, 5));
        get('agree').click();
        const verdicts = ['sign', 'change-byte', 'restore'].map(verdictAfter);
        return { keys: codes('keys'), secrets: codes('secrets'), verdicts };
      }, id);
      expect(seen.verdicts, id).toEqual(['The signature verifies', 'Verification fails', 'The signature verifies']);
      const [aliceSecret, , , bobPublic] = seen.keys.map((key) => Buffer.from(key, 'hex'));
      const secret = Buffer.from(reference.deriveSecret(aliceSecret, bobPublic)).toString('hex');
      expect(seen.secrets, id).toEqual([secret, secret]);
    }
  });
});
