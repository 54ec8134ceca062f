/** Something of a skill that could not be read or checked. */
export interface Gap {
  file: string;
  offset?: number;
  message: string;
  hint: string;
  cause?: string;
  sharedCause?: string;
  /** Whether the skill may well be sound all the same. */
  isMinor?: boolean;
}
