-- What a user does in Neovim, through its own client. Any error fails the test.

local function wait(what, is_done)
  assert(vim.wait(120000, is_done, 10), 'waited in vain for ' .. what)
end

local function open(path)
  vim.cmd.edit(path)
  wait('the server', function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
  return vim.api.nvim_get_current_buf()
end

local function diagnostics(buffer, count)
  wait(count .. ' diagnostics', function() return #vim.diagnostic.get(buffer) == count end)
  return vim.diagnostic.get(buffer)
end

local function underlined(it)
  return vim.api.nvim_buf_get_text(it.bufnr, it.lnum, it.col, it.end_lnum, it.end_col, {})[1]
end

local function go_to(it)
  vim.api.nvim_win_set_cursor(0, { it.lnum + 1, it.col })
end

local function choose(words)
  vim.lsp.buf.code_action({ apply = true, filter = function(it) return it.title:find(words, 1, true) end })
end

local function has(text, words)
  assert(text:find(words, 1, true), ('expected %q in %q'):format(words, text))
end

-- A script is renamed, and nothing is saved.
local code = open('package.json')
vim.cmd([[%s/"dev"/"start"/]])
local cause = diagnostics(code, 1)[1]
has(underlined(cause), '"start": "vite"')
has(cause.user_data.lsp.relatedInformation[1].location.uri, '/README.md')

local doc = open('README.md')
local claim = diagnostics(doc, 1)[1]
assert(underlined(claim) == 'dev', underlined(claim))
go_to(claim)
vim.lsp.buf.hover()
wait('the popup', function() return vim.b[doc].lsp_floating_preview ~= nil end)
local popup = vim.api.nvim_win_get_buf(vim.b[doc].lsp_floating_preview)
has(table.concat(vim.api.nvim_buf_get_lines(popup, 0, -1, true)), 'renamed to `start`')

choose('Replace `dev` with `start`')
diagnostics(doc, 0)
diagnostics(code, 0)

for _, case in ipairs({ { 'See [é](gone.md).', 'with a comment' }, { 'See [ü](lost.md).', '.truedoc.toml' } }) do
  vim.api.nvim_buf_set_lines(doc, -1, -1, true, { case[1] })
  go_to(diagnostics(doc, 1)[1])
  choose(case[2])
  diagnostics(doc, 0)
end

vim.cmd.wall()
print('all steps passed')
