// The view, as the classes in dev.reins.server.view make it.

/**
 * @typedef {object} View
 * @property {string} [guest] The one session that a shared link opens.
 * @property {{text: string, blocking: boolean}} [mistake] In the settings file. It is blocking if no earlier settings hold.
 * @property {Session} [session]
 * @property {{rows: Record<string, Listed>, more: boolean, revision: number}} [sidebar] The revision grows when any saved session changes.
 */

/**
 * @typedef {object} Listed A session in a list.
 * @property {string} id
 * @property {string} title
 * @property {string} agent
 * @property {string} cwd
 * @property {string} home
 * @property {string} [branch]
 * @property {'idle' | 'starting' | 'working' | 'waiting' | 'trouble'} state
 * @property {number} time
 * @property {number} [turns]
 * @property {boolean} [live]
 * @property {boolean} [owned]
 * @property {boolean} [deletable] Its agent runs, and can delete its own copy.
 * @property {boolean} [elsewhere]
 * @property {boolean} saved
 * @property {boolean} pinned
 * @property {boolean} archived
 * @property {boolean} unread
 * @property {string[]} [snippet] Every second piece is a match.
 */

/**
 * @typedef {object} Shown
 * @property {string} asked The id that the page asked for, which a new session outgrows.
 * @property {'starting' | 'open' | 'lost' | 'failed' | 'saved' | 'elsewhere' | 'missing'} phase
 * @property {{rows: Record<string, Row>, first: number, earlier?: number, later?: number, loading?: boolean}} window
 * @property {number} entries
 * @property {number} snapshots Grows with each turn, undo and redo.
 * @property {{used: number, size: number, cost: number | null, currency: string | null}} [usage]
 * @property {Step[]} [plan]
 * @property {string} [ending]
 * @property {Question[]} [questions]
 * @property {Option[]} [options]
 * @property {{name: string, description: string, hint: string | null}[]} [commands]
 * @property {string} [approval]
 * @property {boolean} [steerable]
 * @property {Queued[]} [queue]
 * @property {{text: string, needsSignIn?: boolean, stderr?: string}} [problem]
 * @property {string[]} [shortfalls] Where it has less than its template or the settings ask for.
 * @property {SignIn} [signIn]
 * @property {Progress} [progress]
 */

/** @typedef {Listed & Shown} Session */
/** @typedef {{id: number, text: string, attached: number, mayLackSecret: boolean, state: string}} Queued */
/** @typedef {{text: string, status: string}} Step */
/** @typedef {{value: string, name: string, description: string | null, group: string | null}} Choice */
/** @typedef {{id: string, name: string, category: string | null, value: string | boolean, choices?: Choice[], locked: boolean}} Option */
/** @typedef {{name: string, link: string | null, variables: {name: string, label: string, secret: boolean, optional: boolean}[]}} Wanted */
/** @typedef {{command: string, methods: {id: string, name: string}[], underWay?: {printed: string, wanted: Wanted | null}}} SignIn */

/**
 * @typedef {object} Progress
 * @property {number} [seconds]
 * @property {number} [silence]
 * @property {string} [snapshot]
 * @property {{stage: string, version: string, bytes: number, total: number}} [download]
 * @property {{files: number, added: number, removed: number}} [changed]
 */

/** @typedef {string | any[]} Element Text, or `[tag, attributes?, ...children]`. */
/** @typedef {{kind: 'image' | 'audio' | 'file', index: number, name: string, href?: string}} Medium */
/** @typedef {{path: string, added: number, removed: number, more: number, lines: [string, string, number][]}} FileDiff */
/** @typedef {{lines: [string, string][][], cut: boolean}} Printed */

/**
 * @typedef {object} Row An entry of the conversation. Its kind says which of the rest it has.
 * @property {'user' | 'agent' | 'aside' | 'fold' | 'tool' | 'plan' | 'notice' | 'summary' | 'subagent'} kind
 * @property {string} id
 * @property {boolean} opened
 * @property {string} title
 * @property {string} text
 * @property {string} gist
 * @property {string} about
 * @property {string} severity
 * @property {string} status
 * @property {string} tool
 * @property {string} command
 * @property {string} note
 * @property {boolean} cancellable
 * @property {(Element[] | Medium)[]} parts
 * @property {Element[]} blocks
 * @property {Medium[]} media
 * @property {FileDiff[]} files
 * @property {number} [moreFiles]
 * @property {Printed} [output]
 * @property {[string, string][]} [input]
 * @property {Step[]} steps
 * @property {Record<string, Row>} rows
 * @property {number} skipped
 */

/**
 * @typedef {object} FormField
 * @property {string} name
 * @property {string} title
 * @property {string | null} description
 * @property {boolean} required
 * @property {boolean} secret
 * @property {any} [default_value] Text if the field is typed, so that no digit is lost.
 * @property {{type: string, format?: string | null, choices?: Choice[], whole?: boolean, min_items?: number | null}} type
 */

/**
 * @typedef {object} Question Its kind says which of the rest it has.
 * @property {'permission' | 'form' | 'url'} kind
 * @property {string} id
 * @property {string} wish
 * @property {string[]} notes
 * @property {string} [command]
 * @property {string} [reason]
 * @property {{path: string, outside: boolean}[]} paths
 * @property {FileDiff[]} files
 * @property {[string, string][]} input
 * @property {{id: string, name: string, effect: string, once: boolean}[]} options
 * @property {{rule: string, text: string, reach: string}[]} rules
 * @property {{project: string, everywhere: string}} ruleReach
 * @property {FormField[]} fields
 * @property {string} address
 * @property {string} [href]
 * @property {string} [host]
 * @property {string[]} warnings
 */

export {};
