/** How a notice starts that holds an agent's warning. */
const WARNER = /^The [^:]+ warns: /;

export const isWarning = (notice: string): boolean => WARNER.test(notice);

export const withoutWarner = (notice: string): string => notice.replace(WARNER, "");
