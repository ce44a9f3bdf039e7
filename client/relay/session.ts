const PUBLIC_PATHS = new Set([
  '/',
  '/register',
  '/restore-password',
  '/new-password',
  '/invitation',
]);

export function isOnPublicPage(): boolean {
  return PUBLIC_PATHS.has(location.pathname);
}

type Place = Pick<Location, 'pathname' | 'search' | 'hash'>;

let destination: Place | undefined;

/** A page's query starts before the address changes, and may be refused before it too. */
export function setDestination(place: Place | undefined): void {
  destination = place;
}

/** Goes to the sign-in page by a full page load, which also drops everything Relay has cached. */
export function redirectToSignIn(): void {
  if (isOnPublicPage()) return;
  const { pathname, search, hash } = destination ?? location;
  location.replace(`/?${new URLSearchParams({ redirect: pathname + search + hash })}`);
}

/** The page to open after signing in. Addresses on other sites are ignored. */
export function redirectTarget(search: URLSearchParams): string {
  const target = URL.parse(search.get('redirect') ?? '/', location.origin);
  const isLocal = target?.origin === location.origin && !target.pathname.startsWith('//');
  if (!isLocal || target.pathname === '/') return '/project/projects';
  return target.pathname + target.search + target.hash;
}
