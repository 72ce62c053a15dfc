/** The page's element of this id. @type {(id: string) => any} */
export const element = (id) => document.getElementById(id);
