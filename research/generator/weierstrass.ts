/** Which compared methods a Weierstrass family has, and what their engines are compiled from. */
import type { WeierstrassFamily } from '../../native/generator/family.ts';
import { weierstrassForm } from '../../native/generator/forms/weierstrass.ts';
import type { ComparedName } from '../methods.ts';
import { alsoInlining, type ComparedForm } from './substitute.ts';
import { comparedFormulas } from './weierstrass-formulas.ts';

const FOR_ANY_A: ComparedName[] = ['window', 'complete', 'complete_with_jacobian_doublings', 'comb_complete'];
const FOR_MINUS_THREE: ComparedName[] = ['chudnovsky', 'chudnovsky_merged', 'comb_masked'];

/** The formulas of these methods' inner loops. */
const HOT = ['bos_double', 'bos_double_homogeneous', 'bos_double_add', 'point_double_complete'];

export const comparedWeierstrass: ComparedForm<WeierstrassFamily> = {
  substitutes({ shape, curves }, _target, { add }) {
    const methods = [...FOR_ANY_A, ...(shape === 'minusThree' ? FOR_MINUS_THREE : [])];
    if (curves.some(({ glv }) => glv)) methods.push('glv_sac');
    return methods.map((method) => ({
      method,
      replaces: method.startsWith('comb') ? ['fixed_base'] : ['multiply', 'fixed_base'],
      engines: add,
    }));
  },
  engine(family, name, _methods, target) {
    const { engine, field, formulas } = weierstrassForm.engine(family, name, ['add'], target);
    return {
      engine: alsoInlining(engine, 'point_double', HOT),
      field,
      formulas: [...formulas, ...comparedFormulas(family.shape)],
      units: [['weierstrass.h']],
    };
  },
};
