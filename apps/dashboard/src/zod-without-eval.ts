import { z } from "zod";

// The content security policy forbids eval. zod tries it as it builds a schema, so this runs before any is built.
z.config({ jitless: true });
