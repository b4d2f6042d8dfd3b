/** The URL of a file in `public/heist`, wherever the site is served from. */
export const file = (name: string): string => `${import.meta.env.BASE_URL}heist/${name}`

export const sound = (name: string): string => file(`sounds/${name}.wav`)
