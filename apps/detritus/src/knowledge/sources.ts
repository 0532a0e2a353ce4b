import path from "node:path";
import { type Library, openLibrary } from "@candyland/knowledge";
import { bundled } from "../sidecar/home.ts";

const assets = path.dirname(bundled("detritus"));

export const userLibrary = async (): Promise<Library> => openLibrary([path.join(assets, "doctrine")]);
