-- Run by .ci/neovim, in a copy of the fixture. An error leaves Neovim with a status of 1.

local root = vim.fn.getcwd()
local folders = { { uri = vim.uri_from_fname(root), name = "fixture" } }
local config = { name = "doorwalker", cmd = { vim.env.PROGRAM, "lsp" }, root_dir = root, workspace_folders = folders }
vim.cmd("edit content/worlds/orchard/cards.json")
local client = (vim.lsp.start or vim.lsp.start_client)(config)
vim.lsp.buf_attach_client(0, client)

local function wait(what, test)
  assert(vim.wait(30000, test, 10), "waited in vain for " .. what)
end

local function errors()
  return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR })
end

-- Puts the cursor on the last character of the first `text`.
local function go_to(text)
  vim.api.nvim_win_set_cursor(0, { 1, 0 })
  assert(vim.fn.search("\\V" .. text, "ce") > 0, "there is no " .. text)
end

local function replace(old, new)
  go_to(old)
  vim.api.nvim_set_current_line(vim.fn.substitute(vim.api.nvim_get_current_line(), "\\V" .. old, new, ""))
end

local function ask(method, more)
  local params = vim.tbl_extend("force", vim.lsp.util.make_position_params(0, "utf-16"), more or {})
  local answer = assert(vim.lsp.buf_request_sync(0, "textDocument/" .. method, params, 30000))[client]
  return assert(answer.result, method .. ": " .. vim.inspect(answer))
end

local function apply(edit)
  vim.lsp.util.apply_workspace_edit(edit, "utf-16")
end

wait("the server", function()
  return vim.lsp.get_client_by_id(client).initialized
end)

-- A mistake after characters of two and four bytes is marked in its place, and mended.
replace('"template": "Self"', '/* é😀 */ "template": "Slef"')
wait("a diagnostic", function()
  return #errors() == 1
end)
go_to("Slef")
assert(vim.api.nvim_get_current_line():sub(errors()[1].col + 1, errors()[1].end_col) == '"Slef"')
local here = vim.lsp.util.make_range_params(0, "utf-16").range
apply(ask("codeAction", { range = here, context = { diagnostics = {} } })[1].edit)
wait("the diagnostic to go", function()
  return #errors() == 0
end)

-- An id is completed while its string is still open.
replace('*/ "template": "Self"', '*/ "template": "Se')
go_to('"template": "Se ')
local offered = vim.tbl_filter(function(item)
  return item.label == "Self"
end, ask("completion"))
vim.lsp.util.apply_text_edits({ offered[1].textEdit }, vim.api.nvim_get_current_buf(), "utf-16")
go_to('😀 */ "template": "Self" }')

go_to('"template": "Caf')
assert(ask("hover").contents.value:find("Heal 3"))
assert(ask("definition").range.start.line == vim.fn.search('"Café": {', "n") - 1)
assert(#ask("references", { context = { includeDeclaration = true } }) == 2)
apply(ask("rename", { newName = "Tea Room" }))
go_to('"template": "Tea Room"')
go_to('"formerly": ["Café"]')
vim.cmd("silent wall")

-- A world takes its folders along, which an older Neovim cannot move.
if vim.fn.has("nvim-0.10") == 1 then
  go_to('"worldId": "orch')
  apply(ask("rename", { newName = "grove" }))
  vim.cmd("silent wall")
  assert(vim.fn.isdirectory("assets/themes/grove") == 1 and vim.fn.isdirectory("content/worlds/orchard") == 0)
end

io.stdout:write("The language server works in " .. vim.fn.execute("version"):match("NVIM %S+") .. ".\n")
vim.cmd("qall!")
