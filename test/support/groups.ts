/** Every named curve and the generated custom ones, each with how its scalars are written. */
import { fromBigEndian, toBigEndian, toBytes, toNumber } from './bytes.ts';
import { littleEndianSubjects } from './subjects.ts';
import { weierstrassSubjects } from './weierstrass/subjects.ts';

export const groups = [...littleEndianSubjects, ...weierstrassSubjects].map((subject) => {
  const { length } = subject.sample().secretKey;
  const [write, toValue] = subject.curve.form === 'weierstrass' ? [toBigEndian, fromBigEndian] : [toBytes, toNumber];
  return { ...subject, r: subject.row.r, length, toValue, toScalar: (k: bigint, size = length) => write(k, size) };
});
