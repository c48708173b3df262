// Gives a document a position, or with null takes it away. The bridge embeds this file and calls the function.
//
// Firefox's own override works only once the site has the permission, and that would stay in the profile and give
// away the real position later.

/** @param {{latitude: number, longitude: number} | null} position */
// eslint-disable-next-line no-unused-vars
function placeAt(position) {
  /** @type {any} */
  const { geolocation, permissions } = navigator;
  const WATCHERS = Symbol.for("foxhand.watchers");
  /** @type {Map<number, PositionCallback>} */
  const watchers = geolocation[WATCHERS] ?? new Map();
  for (const name of [WATCHERS, "getCurrentPosition", "watchPosition", "clearWatch"]) delete geolocation[name];
  delete permissions.query;
  if (!position) return;

  const coords = { ...position, accuracy: 10, altitude: null, altitudeAccuracy: null, heading: null, speed: null };
  /** @param {Function} callback */
  const tell = (callback) => void setTimeout(() => callback({ coords, timestamp: Date.now() }));
  watchers.forEach(tell);
  Object.assign(geolocation, {
    [WATCHERS]: watchers,
    getCurrentPosition: tell,
    watchPosition(/** @type {PositionCallback} */ callback) {
      const id = Math.max(0, ...watchers.keys()) + 1;
      watchers.set(id, callback);
      tell(callback);
      return id;
    },
    clearWatch: (/** @type {number} */ id) => void watchers.delete(id),
  });
  permissions.query = async (/** @type {PermissionDescriptor} */ descriptor) => {
    const status = await Permissions.prototype.query.call(permissions, descriptor);
    return descriptor.name === "geolocation" ? Object.defineProperty(status, "state", { value: "granted" }) : status;
  };
}
