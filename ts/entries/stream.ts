/** `curvelanes/stream` */
export { signStream, verifyStream } from '../stream/index.ts';
