import { BUCKETS_BIT, REQUEST_BYTES } from '../../../native/abi/frame.ts';

/** Whether a sum by buckets gave the kernel's last answer. The fallback would give the same one, only later. */
export function bucketsAnswered({ instance: { buffer } }): boolean {
  return (new DataView(buffer.buffer, buffer.byteOffset + REQUEST_BYTES).getUint32(0, true) & BUCKETS_BIT) !== 0;
}
