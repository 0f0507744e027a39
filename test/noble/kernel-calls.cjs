/** Gives the names of the operations that the kernels have run since it was last called. */
const { FamilyModule } = require('../../dist/commonjs/curvelanes-core.js');

const names = new Set();
const { call } = FamilyModule.prototype;
FamilyModule.prototype.call = function (request) {
  const results = call.call(this, request);
  names.add(Object.keys(this.source.operations).find((name) => this.layout(name) === request.layout));
  return results;
};

module.exports = () => {
  const list = [...names];
  names.clear();
  return list;
};
