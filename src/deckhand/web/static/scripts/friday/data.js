import { embedded } from "../frame/dom.js";

/** @type {{game: import("./types").About, catalogue: import("./types").Catalogue, view: import("./types").View}} */
const data = embedded("data");

export const { game, catalogue, view: firstView } = data;
