import { element } from "./element.js";

/**
 * A page, with the target of an action outlined.
 * @param {Protocol.Thumbnail} picture
 * @param {string} target
 */
export function thumbnail({ jpeg, target: area }, target) {
  const image = element("img", { src: `data:image/jpeg;base64,${jpeg}`, alt: `The page, with ${target} outlined` });
  if (!area) return element("figure", "thumbnail", image);
  const outline = element("span", "target");
  const [left, top, width, height] = [area.x, area.y, area.width, area.height].map((share) => `${share * 100}%`);
  Object.assign(outline.style, { left, top, width, height });
  return element("figure", "thumbnail", image, outline);
}
