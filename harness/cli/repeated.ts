/** The parser of an option that may be given several times. */
export const repeated = (text: string, earlier: string[] = []) => [...earlier, text];
