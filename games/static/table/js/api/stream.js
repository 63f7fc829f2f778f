// Opens and closes a stream as the page shows, hides, freezes and loses its network.

let isFrozen = false;
for (const type of ["freeze", "resume"])
  document.addEventListener(type, () => {
    isFrozen = type === "freeze";
  });

/** A stream's `wanted`: yes while the page shows, no while it is frozen. @param {() => boolean} whileHidden */
export const wantedByPage = (whileHidden) => () => !isFrozen && (!document.hidden || whileHidden());

/** @param {import("../../../client/killbique.js").Stream} stream @param {{holdsNotices: boolean}} kind */
export function tieToPage(stream, { holdsNotices }) {
  // A phone that wakes may hold a connection that is dead without knowing it. A page that hides must tell
  // the server now, since it may be put to sleep with no further warning.
  const showOrHide = () => (document.hidden && !holdsNotices ? stream.closeIfUnwanted() : stream.reconnect());
  const options = { signal: stream.stopped };
  document.addEventListener("visibilitychange", showOrHide, options);
  document.addEventListener("freeze", () => stream.reconnect(), options);
  document.addEventListener("resume", () => stream.reconnect(), options);
  addEventListener("offline", () => stream.retry(), options);
}
