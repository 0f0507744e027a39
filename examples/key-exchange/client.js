// The pinned key comes from the link's fragment, which the server never sends. A real client has it built in, and its
// code must arrive by a trusted route, such as HTTPS or an installed app.
import { connect, fromHex } from './protocol.js';

async function post(path, body) {
  const response = await fetch(path, { method: 'POST', body });
  if (!response.ok) throw new Error(`the server refused: ${await response.text()}`);
  return new Uint8Array(await response.arrayBuffer());
}

const log = document.querySelector('pre');
try {
  const channel = await connect(fromHex(location.hash.slice(1)), (hello) => post('/hello', hello));
  for (const text of ['Hello from the browser', 'And goodbye']) {
    const answer = await post(`/session/${channel.id}`, await channel.seal(text));
    log.append(`${await channel.open(answer)}\n`);
  }
  log.append('Done.');
} catch (error) {
  log.append(`Failed: ${error.message}`);
}
