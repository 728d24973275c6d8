// The measures of a box in the layers, on which the layout and the drawing agree.

import type { SceneNode } from "./api";
import { shorten } from "./paint";

export const [boxHeight, titleHeight, fontSize] = [28, 30, 13];

export const labelOf = ({ name, kind }: SceneNode) => shorten(name, 30) + (kind === "folder" ? "/" : "");
