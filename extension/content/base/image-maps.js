// The areas of an image map, which have no boxes of their own.

import { dom } from "./dom.js";

/**
 * @param {Element} picture
 * @returns {HTMLAreaElement[]}
 */
export function areasOf(picture) {
  const name = dom.attribute(picture, "usemap")?.slice(1);
  if (!name) return [];
  const maps = [.../** @type {ParentNode} */ (picture.getRootNode()).querySelectorAll("map")];
  const areas = maps.find((map) => map.name === name || map.id === name)?.querySelectorAll("area") ?? [];
  return [...areas].filter((area) => area.matches("[href], [onclick]"));
}

/**
 * The area's outline within its picture, or null if it is the whole picture. A circle is given by the square around it.
 * @param {HTMLAreaElement} area
 */
export function cornersOf(area) {
  const numbers = area.coords
    .split(/[\s,;]+/)
    .filter(Boolean)
    .map(Number);
  if (numbers.length < 3) return null;
  const [x, y, radius] = numbers;
  const corners = numbers.length === 3 ? [x - radius, y - radius, x + radius, y + radius] : numbers;
  const [across, down] = [0, 1].map((axis) => corners.filter((_, index) => index % 2 === axis));
  const [left, top] = [Math.min(...across), Math.min(...down)];
  return { numbers, across, down, box: new DOMRect(left, top, Math.max(...across) - left, Math.max(...down) - top) };
}

/**
 * The area that takes a click at a point of the viewport.
 * @param {Element} picture
 * @param {number} viewportX
 * @param {number} viewportY
 */
export function areaAt(picture, viewportX, viewportY) {
  const origin = picture.getBoundingClientRect();
  const [x, y] = [viewportX - origin.x, viewportY - origin.y];
  return areasOf(picture).find((area) => {
    const corners = cornersOf(area);
    if (!corners) return true;
    const { numbers, across, down, box } = corners;
    if (numbers.length === 3) return Math.hypot(x - numbers[0], y - numbers[1]) < numbers[2];
    if (numbers.length === 4) return x >= box.left && x < box.right && y >= box.top && y < box.bottom;
    // A ray from a point inside a polygon crosses an odd number of its edges.
    const crossed = down.filter((toY, at) => {
      const [fromX, fromY] = [across.at(at - 1) ?? 0, down.at(at - 1) ?? 0];
      return fromY > y !== toY > y && x < fromX + ((y - fromY) * (across[at] - fromX)) / (toY - fromY);
    });
    return crossed.length % 2 === 1;
  });
}
