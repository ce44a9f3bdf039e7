// When each part of a project is erased. A date is the start of that day in UTC.

export const ERASURE_PARTS = ['PROJECT', 'CREDENTIALS', 'SCANS'] as const;
export type ErasurePart = (typeof ERASURE_PARTS)[number];

export const PART_WORDS: Record<ErasurePart, string> = {
  PROJECT: 'the project',
  CREDENTIALS: 'the credentials',
  SCANS: 'the raw scans',
};

/** By their short names in the audit log, in the order and the words of a certificate of erasure. */
export const CERTIFICATE_FACTS = {
  Certificate: 'Certificate',
  Project: 'Project',
  Client: 'Client',
  Erased: 'Erased',
  Reason: 'Reason',
  Warned: 'Owners warned on',
  Begun: 'Begun',
  Completed: 'Completed',
  Issues: 'Issues erased',
  Hosts: 'Hosts erased',
  Credentials: 'Credentials erased',
  'Raw scans': 'Raw scans erased',
  Files: 'Attached files erased',
  'Portal copies': 'Copies in the client portal erased',
  Backups: 'Automatic backups deleted',
  'Still quoted': 'Values that texts or images still hold',
  'Sent out': 'Issues sent to Jira or another instance',
} as const;

export const NOTICE_DAYS = { least: 14, usual: 30, most: 365 } as const;
export const MAX_RETENTION_DAYS = 36_500;
const REMINDER_DAYS = 7;
/** After so long without a running server, nobody remembers a warning. */
const LONG_OUTAGE_DAYS = 7;
const DAY_MS = 86_400_000;

export interface Policy {
  projectDays: number | null;
  credentialDays: number | null;
  scanDays: number | null;
  noticeDays: number;
}

export const NO_POLICY: Policy = {
  projectDays: null,
  credentialDays: null,
  scanDays: null,
  noticeDays: NOTICE_DAYS.usual,
};

export function plainDateOf(date: Date): string {
  return date.toISOString().slice(0, 10);
}

function daysAfter(date: Date, days: number): Date {
  return new Date(date.getTime() + days * DAY_MS);
}

function latest(...dates: Date[]): Date {
  return new Date(Math.max(...dates.map(Number)));
}

/** The first day on which a warning from this moment has stood for the whole period. */
export function endOfNotice(warnedAt: Date, noticeDays: number): Date {
  return daysAfter(new Date(Math.ceil(warnedAt.getTime() / DAY_MS) * DAY_MS), noticeDays);
}

/** What the rules ask for, before any notice. A part that goes with the project has no date of its own. */
export function plannedDates(
  { projectDays, credentialDays, scanDays }: Policy,
  endDate: Date,
  ownDate: Date | null,
): Record<ErasurePart, Date | null> {
  const after = (days: number | null): Date | null =>
    days === null ? null : daysAfter(endDate, days);
  const whole = ownDate ?? after(projectDays);
  const ifEarlier = (date: Date | null): Date | null =>
    date && whole && date >= whole ? null : date;
  return {
    PROJECT: whole,
    CREDENTIALS: ifEarlier(after(credentialDays)),
    SCANS: ifEarlier(after(scanDays)),
  };
}

export interface Notice {
  erasesOn: Date;
  warnedAt: Date;
  checkedAt: Date;
  isReminded: boolean;
}

export interface Verdict {
  /** With `rest`, no notice should stand. With `wait`, one does. */
  step: 'rest' | 'warn' | 'wait' | 'remind' | 'erase';
  erasesOn: Date;
}

/** Days on which no server ran do not count, since nobody could have objected on them. */
export function verdictOn(
  plannedOn: Date,
  notice: Notice | undefined,
  noticeDays: number,
  now: Date,
): Verdict {
  const earliest = endOfNotice(now, noticeDays);
  if (plannedOn > earliest) return { step: 'rest', erasesOn: plannedOn };
  const anew: Verdict = { step: 'warn', erasesOn: earliest };
  if (!notice) return anew;
  const daysOff = Math.max(0, Math.floor((now.getTime() - notice.checkedAt.getTime()) / DAY_MS));
  if (daysOff >= LONG_OUTAGE_DAYS) return { ...anew, erasesOn: latest(earliest, notice.erasesOn) };

  const erasesOn = latest(
    plannedOn,
    daysAfter(notice.erasesOn, daysOff),
    endOfNotice(notice.warnedAt, noticeDays),
  );
  if (now >= erasesOn) return { step: 'erase', erasesOn };
  return { step: isNear(erasesOn, now) && !notice.isReminded ? 'remind' : 'wait', erasesOn };
}

export function isNear(erasesOn: Date, now: Date): boolean {
  return daysAfter(now, REMINDER_DAYS) >= erasesOn;
}
