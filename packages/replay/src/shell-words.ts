/** The words as a POSIX shell must be given them. */
export const quoted = (...words: string[]) => words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(" ");
