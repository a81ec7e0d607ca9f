// Loads the page, and says so if that fails. It imports nothing before it can catch the failure.

/** A file that was cut short may be in the browser's cache, so each is fetched afresh first. */
async function reload() {
  const files = performance.getEntriesByType('resource').map(({ name }) => name);
  await Promise.allSettled(
    files.map((file) => fetch(file, { cache: 'reload' }).then((it) => it.blob())),
  );
  location.reload();
}

document.querySelector('#loading a')?.addEventListener('click', (event) => {
  event.preventDefault();
  reload();
});

import('./main.js').catch((error) => {
  document.querySelector('#loading')?.classList.add('failed');
  document.querySelector('#loading strong')?.replaceChildren(`The board did not load: ${error}.`);
});
