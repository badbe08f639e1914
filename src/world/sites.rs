//! Documentation site generators: how each is recognised, and what its build adds.

use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Generator {
    MkDocs,
    VitePress,
    Docusaurus,
    MdBook,
    /// Its labels hold for the whole site.
    Sphinx,
    Antora,
    /// Its routes are not known, but all its pages are documentation.
    Manual,
    Other,
}

impl Generator {
    /// The one whose config a file of this name is.
    pub fn configured_by(name: &str) -> Option<Self> {
        static STARTS: LazyLock<Vec<(&str, Generator)>> = LazyLock::new(|| {
            let each = |(starts, generator): (&'static str, _)| {
                starts.split_whitespace().map(move |it| (it, generator))
            };
            CONFIGS.into_iter().flat_map(each).collect()
        });
        let known = STARTS.iter().find(|(start, _)| name.starts_with(start));
        known.map(|(_, generator)| *generator)
    }

    /// Can its routes be worked out from the files?
    pub fn is_modelled(self) -> bool {
        !matches!(
            self,
            Self::Sphinx | Self::Antora | Self::Manual | Self::Other
        )
    }

    /// The pages that it makes at the site's root.
    pub fn own_pages(self) -> &'static str {
        match self {
            Self::MkDocs => {
                "404.html search.html sitemap.xml sitemap.xml.gz objects.inv llms.txt llms-full.txt"
            }
            Self::VitePress => "404 404.html sitemap.xml llms.txt llms-full.txt",
            Self::MdBook => "404.html index.html print.html toc.html",
            Self::Sphinx => "genindex modindex py-modindex search",
            _ => "",
        }
    }
}

/// How a config file's name starts.
const CONFIGS: [(&str, Generator); 7] = [
    ("mkdocs. properdocs. zensical.toml", Generator::MkDocs),
    ("docusaurus.config.", Generator::Docusaurus),
    ("book.toml", Generator::MdBook),
    ("conf.py _toc.yml myst.yml", Generator::Sphinx),
    ("antora.yml", Generator::Antora),
    (
        ".gitbook.yaml _sidebar.md docfx.json docs.json mint.json retype.yml rspress.config.",
        Generator::Manual,
    ),
    (
        "_config.yml _config.yaml _quarto.yml .eleventy. .nojekyll astro.config. \
        docs.yml eleventy.config. gatsby-config. hugo. mix.exs sidebars. \
        source.config. theme.config. writerside.cfg _index.md",
        Generator::Other,
    ),
];

pub const CONFIG_FOLDERS: [(&str, Generator); 2] = [
    (".vitepress", Generator::VitePress),
    (".vuepress", Generator::Manual),
];

/// Hugo's and Zola's configs have these plain names, and a `content` folder beside them.
pub const PLAIN_CONFIGS: &str = "config.toml config.yaml config.yml config.json";

/// Words of a config whose build makes pages that no file stands for.
pub const MAKES_PAGES: &str =
    "rewrites redirect gen-files typedoc openapi monorepo multirepo hooks: INHERIT";

/// MkDocs's plugins that make no page, and leave links as they are. A `*` ends a family's name.
pub const PLAIN_PLUGINS: &str = "autorefs awesome-nav awesome-pages enumerate-headings exclude exclude-search \
    git-* glightbox include-markdown info literate-nav llmstxt macros markdown-exec markdownextradata mermaid2 meta \
    meta-descriptions mike minify mkdocs-jupyter mkdocstrings offline open-in-new-tab optimize print-site privacy \
    redirects rss search section-index social swagger-ui-tag table-reader tags termynal typeset";

/// Sphinx's extensions that make no page and no label.
pub const PLAIN_EXTENSIONS: &str = "sphinx.ext.autodoc sphinx.ext.coverage sphinx.ext.doctest sphinx.ext.duration \
    sphinx.ext.extlinks sphinx.ext.githubpages sphinx.ext.graphviz sphinx.ext.ifconfig sphinx.ext.imgmath \
    sphinx.ext.inheritance_diagram sphinx.ext.intersphinx sphinx.ext.linkcode sphinx.ext.mathjax sphinx.ext.napoleon \
    sphinx.ext.todo sphinx.ext.viewcode alabaster myst_parser notfound.extension sphinx_autodoc_typehints \
    sphinx_copybutton sphinx_design sphinx_inline_tabs sphinx_issues sphinx_rtd_theme sphinx_tabs.tabs \
    sphinxcontrib.mermaid sphinxcontrib.spelling sphinxext.opengraph";

/// Words of a `conf.py` that runs code of its own, and of an `antora.yml` whose build collects files.
pub const MAKES_FILES: &str =
    "setup( subprocess shutil os.system .write extensions.append extensions.extend collector";

/// How the ids start that themes and extensions add to a page.
pub const GENERATED_IDS: &str =
    "_top __tabbed_ __codelineno- __code_ __span- __comments __consent footnote-label";
