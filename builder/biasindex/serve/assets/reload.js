// Reloads the page after each build, and follows the site to a new sub-path.
(() => {
  const shown = document.currentScript.dataset;

  async function look() {
    try {
      const now = await (await fetch("/__preview/state")).json();
      if (now.build === shown.build) return;
      if (now.root === shown.root) return location.reload();
      const page = location.pathname.startsWith(shown.root) ? location.pathname.slice(shown.root.length) : "";
      location.replace(location.origin + now.root + page + location.search + location.hash);
    } catch {
      // The server has stopped. The page reloads when it is back.
    } finally {
      setTimeout(look, 700);
    }
  }

  setTimeout(look, 700);
})();
