import { DAY_MS } from '../../../../api/domain/issue-statuses.ts';
import { t } from './messages.ts';

/** Whole weeks, so that a test which began on a Monday does so again. */
const YEAR_MS = 364 * DAY_MS;

interface Details {
  name: string;
  startDate: string;
  endDate: string;
}

/** A year later, and as long as before. It starts today if that year is over. */
export function proposeFollowUp({ name, startDate, endDate }: Details, today: string): Details {
  const start = Math.max(Date.parse(startDate) + YEAR_MS, Date.parse(today));
  const dayAt = (time: number): string => new Date(time).toISOString().slice(0, 10);
  const yearOf = (day: string): number => Number(day.slice(0, 4));
  const year = yearOf(dayAt(start));
  const yearsLater = Math.max(1, year - yearOf(startDate));
  // Another year is part of a name, as in "Server 2019".
  const renamed = name.replace(/\b20\d\d\b/g, (named) =>
    Math.abs(Number(named) - yearOf(startDate)) <= 1 ? String(Number(named) + yearsLater) : named,
  );
  return {
    name: renamed === name ? t('defaultName', { name, year }) : renamed,
    startDate: dayAt(start),
    endDate: dayAt(start + Date.parse(endDate) - Date.parse(startDate)),
  };
}
