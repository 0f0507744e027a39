/** Gives the names of the operations that the kernels have run since it was last called. */
const { FamilyModule } = require('../../dist/commonjs/curvelanes-core.js');

const names = new Set();
const { call } = FamilyModule.prototype;
FamilyModule.prototype.call = function (request) {
  const results = call.call(this, request);
  names.add(Object.entries(this.source.operations).find(([, outline]) => outline.at(-1) === request.layout.code)[0]);
  return results;
};

module.exports = () => {
  const list = [...names];
  names.clear();
  return list;
};
