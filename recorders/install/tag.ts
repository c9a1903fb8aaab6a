/** Whether a text names an npm tag, such as `latest` or `stable`. npm allows no tag that reads as a version or range. */
export const isTag = (text: string): boolean => /^(?![vV]\d|[xX]$)[A-Za-z][\w-]*(\.[\w-]+)*$/.test(text);
