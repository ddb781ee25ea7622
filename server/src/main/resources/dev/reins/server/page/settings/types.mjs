// What the calls of SettingsCalls answer.

/** @typedef {'general' | 'agents' | 'servers' | 'templates' | 'hooks'} Form */

/**
 * @typedef {object} Entry
 * @property {string} name
 * @property {Record<string, any>} values By field. One that the file leaves out is missing.
 * @property {Record<string, string>} stamps By field, and under '' for the whole. That one tells a hook from the others.
 * @property {boolean} [plainUrl] Whether its address has credentials that stand in the file.
 */

/**
 * @typedef {object} Settings With a `mistake`, it has no entries.
 * @property {string} file
 * @property {boolean} exists
 * @property {boolean} writable
 * @property {string} revision
 * @property {string} [mistake]
 * @property {Entry} general
 * @property {Entry[]} agents
 * @property {Entry[]} servers
 * @property {Entry[]} templates
 * @property {Entry[]} hooks Each name starts with its event.
 * @property {string} [defaultAgent]
 * @property {string[]} warnings
 * @property {string[]} plaintext The keys of the variables and headers that stand in the file.
 * @property {{id: string, grants: string}[]} modes
 * @property {string} [hubMode] The approval mode that the hub was started with.
 * @property {boolean} offline
 */

/** @typedef {{name: string, source: 'keychain' | 'env' | 'file', secrets: string[], variables: string[], movable: boolean}} Variable */
/** @typedef {{effect: string, kind?: string, tool?: string, path?: string, command?: string, project?: string, words?: string}} Rule */
/** @typedef {{fault?: string, missing: {key: string, secret?: string, variable?: string}[]}} Credentials */
/** @typedef {{field: string, message: string, conflict?: boolean}} Correction */

/**
 * @typedef {object} Offer An agent of the catalogue.
 * @property {string} id
 * @property {string} name
 * @property {string} description
 * @property {string} [version]
 * @property {boolean} own Whether the settings have its command.
 * @property {string} [entry] Its name in the settings.
 * @property {boolean} found
 * @property {boolean} installed
 * @property {boolean} installable
 * @property {string[]} needs
 * @property {string[]} variables Those that choose its account or its settings.
 * @property {string} [unavailable]
 * @property {string} [failure]
 * @property {{stage: string, bytes: number, total: number}} [installing]
 */

export {};
