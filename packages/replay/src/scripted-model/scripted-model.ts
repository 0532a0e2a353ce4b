import type { ScenarioState } from "../scenario/scenario-state.ts";
import { serveModel } from "./model-server.ts";
import { ModelTurns } from "./model-turns.ts";

/** A model that answers the real clients by the rules of a scenario. */
export const startScriptedModel = (state: ScenarioState) => serveModel(new ModelTurns(state));
