// Runs in the page's own world, before its scripts. No guard depends on it.
(() => {
  // Only from here can we tell what listens for a click.
  const listen = EventTarget.prototype.addEventListener;
  EventTarget.prototype.addEventListener = function (type, ...rest) {
    if (type === "click" && this instanceof Element) this.setAttribute("data-takes-clicks", "");
    return listen.call(this, type, ...rest);
  };
  window.open = () => null;
})();
