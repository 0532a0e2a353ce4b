import { z } from "zod";

const FULL_HASH = /^([\da-f]{40}|[\da-f]{64})$/;

export const isObjectId = (name: string): boolean => FULL_HASH.test(name);

/** A full hash. Anything else could be an option, a ref, or a guess at a commit that the sender does not know. */
export const ObjectId = z.string().regex(FULL_HASH, "must be a full git hash");
