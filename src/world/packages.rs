//! The names that docs give to packages and tools.

/// What is not a database, yet shows by its library that it is supported. A `*` ends a prefix.
pub const CAPABILITIES: &[(&str, &str)] = &[
    ("ChromaDB", "chromadb"),
    (
        "Elasticsearch",
        "elasticsearch @elastic/elasticsearch github.com/elastic/go-elasticsearch*",
    ),
    (
        "GraphQL",
        "graphql graphene strawberry-graphql async-graphql juniper github.com/99designs/gqlgen",
    ),
    ("gRPC", "grpcio @grpc/grpc-js tonic grpc"),
    (
        "Kafka",
        "kafkajs kafka-python confluent-kafka rdkafka github.com/segmentio/kafka-go github.com/IBM/sarama",
    ),
    (
        "LDAP",
        "ldapjs ldapts ldap3 python-ldap django-auth-ldap net-ldap github.com/go-ldap/ldap*",
    ),
    (
        "Memcached",
        "memcached memjs pymemcache dalli github.com/bradfitz/gomemcache",
    ),
    (
        "OIDC",
        "openid-client openidconnect mozilla-django-oidc omniauth_openid_connect github.com/coreos/go-oidc*",
    ),
    (
        "Passkeys",
        "@simplewebauthn/server webauthn webauthn-rs github.com/go-webauthn/webauthn",
    ),
    (
        "S3",
        "@aws-sdk/client-s3 aws-sdk-s3 github.com/aws/aws-sdk-go-v2/service/s3 league/flysystem-aws-s3-v3",
    ),
    (
        "SAML",
        "@node-saml/* samlify passport-saml python3-saml pysaml2 ruby-saml omniauth-saml github.com/crewjam/saml onelogin/php-saml",
    ),
    (
        "WebSockets",
        "ws socket.io websockets tokio-tungstenite github.com/gorilla/websocket github.com/coder/websocket",
    ),
];

/// Other ways to write a name of the tables.
pub const ALIASES: [(&str, &str); 4] = [
    ("Postgres", "PostgreSQL"),
    ("Mongo", "MongoDB"),
    ("WebSocket", "WebSockets"),
    ("SQLite3", "SQLite"),
];

pub const SQL_DATABASES: &str = "MySQL PostgreSQL SQLite";

/// Packages through which the user, and not the project, picks a database driver.
pub const ANY_DATABASE: &str = "sqlalchemy flask-sqlalchemy sqlmodel django peewee activerecord rails sequel laravel/framework illuminate/database \
    doctrine/orm doctrine/dbal knex sequelize typeorm kysely";

/// Frameworks whose version a doc gives when it describes a stack: their names, and their package.
pub const LIBRARIES: &[(&[&str], &str)] = &[
    (&["angular"], "@angular/core"),
    (&["astro"], "astro"),
    (&["bootstrap"], "bootstrap"),
    (&["django"], "django"),
    (&["electron"], "electron"),
    (&["eslint"], "eslint"),
    (&["expo"], "expo"),
    (&["express", "express.js"], "express"),
    (&["fastify"], "fastify"),
    (&["laravel"], "laravel/framework"),
    (&["nestjs"], "@nestjs/core"),
    (&["next", "next.js", "nextjs"], "next"),
    (&["nuxt"], "nuxt"),
    (&["prisma"], "prisma"),
    (&["rails"], "rails"),
    (&["react", "react.js"], "react"),
    (&["react native"], "react-native"),
    (&["react router"], "react-router"),
    (
        &["spring boot"],
        "org.springframework.boot:spring-boot-starter-parent",
    ),
    (&["storybook"], "storybook"),
    (&["svelte"], "svelte"),
    (&["tailwind", "tailwindcss", "tailwind css"], "tailwindcss"),
    (&["tauri"], "tauri"),
    (&["typescript"], "typescript"),
    (&["vite"], "vite"),
    (&["vitest"], "vitest"),
    (&["vue", "vue.js"], "vue"),
    (&["webpack"], "webpack"),
    (&["zod"], "zod"),
];

/// Tools that a file at the root configures, rather than a manifest.
pub const CONFIGURED: [(&str, &str); 10] = [
    ("Travis", ".travis.yml"),
    ("CircleCI", ".circleci"),
    ("AppVeyor", "appveyor.yml"),
    ("Jenkins", "Jenkinsfile"),
    ("Drone", ".drone.yml"),
    ("Buildkite", ".buildkite"),
    ("Poetry", "poetry.lock"),
    ("Pipenv", "Pipfile"),
    ("Yarn", "yarn.lock"),
    ("Vagrant", "Vagrantfile"),
];

/// Well-known tools that the Stack section has no group for.
pub const UNGROUPED_TOOLS: &str =
    "Biome ESLint Prettier Husky Storybook Redux Zustand BullMQ Celery Sidekiq RuboCop Zod Axios";

/// Programs that run tests, each named as its package is.
pub const TEST_RUNNERS: &str = "ava jasmine jest karma minitest mocha nose pytest rspec vitest";
