/** Gives the names of the hooks that have left their work to noble since it was last called. Load it before noble. */
const names = new Set();

const watched = (hooks) =>
  new Proxy(hooks, {
    get(_, name) {
      if (name === 'groups') return watched(hooks.groups);
      if (name === 'curves') return hooks.curves;
      return (...values) => {
        const answer = hooks[name](...values);
        if (!answer) names.add(name);
        return answer;
      };
    },
  });

const registration = globalThis[Symbol.for('curvelanes.register')];
if (registration) {
  const { hooksAt } = registration;
  registration.hooksAt = (...values) => watched(hooksAt(...values));
}

module.exports = () => {
  const list = [...names];
  names.clear();
  return list;
};
