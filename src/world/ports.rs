//! The ports that other programs listen on.

/// Ports of databases, debuggers, proxies, model servers and dashboards.
pub const SERVICE_PORTS: &str = "1025 1080 1234 1433 2375 2376 3100 3128 3306 4040 4317 4318 4566 4983 5005 5432 5555 5601 5672 6006 \
    6060 6274 6277 6333 6379 7474 7687 7700 7890 8025 8123 8787 8888 9000 9001 9050 9090 9092 9200 9222 9229 9411 11211 11434 \
    15672 16686 27017 54321 54322 54323";

/// The dependencies that listen on a port without its number being written anywhere.
pub const IMPLIED_PORTS: &[(&str, &str)] = &[
    ("1313", "hugo"),
    (
        "3000",
        "next nuxt rails puma react-scripts @docusaurus/core @remix-run/dev @react-router/serve serve mintlify @sveltejs/adapter-node nitropack",
    ),
    ("4000", "jekyll github-pages phoenix hexo"),
    ("4173", "vite vitepress"),
    ("4200", "@angular/cli ember-cli"),
    ("4321", "astro"),
    ("4567", "sinatra"),
    ("5000", "flask"),
    ("5173", "vite vitepress"),
    ("7860", "gradio"),
    (
        "8000",
        "django uvicorn fastapi gunicorn mkdocs mkdocs-material gatsby laravel/framework sphinx-autobuild rocket symfony/framework-bundle",
    ),
    (
        "8080",
        "webpack-dev-server @vue/cli-service @11ty/eleventy http-server github.com/gin-gonic/gin spring-boot quarkus vapor",
    ),
    ("8081", "expo react-native"),
    ("8501", "streamlit"),
    ("9292", "rack puma"),
];
