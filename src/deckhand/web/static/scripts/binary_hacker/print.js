import { byId } from "../frame/dom.js";

byId("print").addEventListener("click", () => window.print());
