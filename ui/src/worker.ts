// Runs layouts off the page's thread. Answers come in the order of the questions.

import type { Scene } from "./api";
import { arrange as forces } from "./forces";
import { arrange as ranks } from "./ranks";

const layouts = { forces, ranks };

export interface Question {
  layout: keyof typeof layouts;
  scene: Scene;
  font: string;
}

addEventListener("message", ({ data }: MessageEvent<Question>) => postMessage(layouts[data.layout](data.scene, data.font)));
