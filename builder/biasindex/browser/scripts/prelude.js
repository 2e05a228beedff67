// Runs in the page's own world, before its scripts. No guard depends on it.
(() => {
  // Only from here can we tell what listens for a click.
  const note = (target) => target instanceof Element && target.setAttribute("data-takes-clicks", "");
  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    if (type === "click") note(this);
    return listen.call(this, type, ...rest);
  };
  const onclick = Object.getOwnPropertyDescriptor(HTMLElement.prototype, "onclick");
  Object.defineProperty(HTMLElement.prototype, "onclick", {
    ...onclick,
    set(handler) {
      note(this);
      onclick.set.call(this, handler);
    },
  });
  window.open = () => null;
})();
