/** What was asked for is at fault, and the message says what to ask instead. */
export class BadRequest extends Error {}
