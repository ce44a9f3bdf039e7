import { getSection } from '../../../modules/delivery/reports/service.ts';
import { subjectAt } from '../../subject.ts';

export const SECTION = subjectAt('report/sections', 'sectionId', 'a report section', getSection);
