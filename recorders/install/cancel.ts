const controller = new AbortController();

/** Aborted once the process is on its way out. An install has nothing worth finishing, and a download can take minutes. */
export const installsCancelled: AbortSignal = controller.signal;

export const cancelInstalls = (): void => controller.abort();
