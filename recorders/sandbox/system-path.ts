/** The system's own program folders. The user's PATH would bring in their wrappers, shims and installed agents. */
export const SYSTEM_PATH = "/usr/bin:/bin:/usr/sbin:/sbin";
