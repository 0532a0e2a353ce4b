/**
 * One POST stands for one run of ssh. The request's body is its stdin, and the response's body its stdout.
 * The variable holds the URL, with the token as its fragment.
 */
export const PROXY_VARIABLE = "CANDYLAND_SSH_PROXY";
export const PROXY_PATH = "/ssh";
export const ARGUMENTS_HEADER = "x-ssh-arguments";
export const EXIT_TRAILER = "x-ssh-exit-code";
export const STDERR_TRAILER = "x-ssh-stderr";
