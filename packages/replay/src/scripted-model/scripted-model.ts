import type { Stage } from "../scenario/stage.ts";
import { serveMessages } from "./messages-api.ts";
import { ModelTurns } from "./model-turns.ts";

/** A model that plays the stage's scenario through the real `claude`. */
export const startScriptedModel = (stage: Stage) => serveMessages(new ModelTurns(stage));
