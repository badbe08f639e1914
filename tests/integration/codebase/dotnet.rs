//! .NET: projects, Entity Framework's classes, controllers, roles and jobs.

use super::{codebase, has_all, names, written};

const FILES: [(&str, &str); 8] = [
    ("Kiln.sln", ""),
    (
        "Api/Api.csproj",
        "<Project Sdk=\"Microsoft.NET.Sdk.Web\">\n  <ItemGroup>\n    <PackageReference Include=\"Microsoft.EntityFrameworkCore.Sqlite\" Version=\"9\" />\n  </ItemGroup>\n</Project>\n",
    ),
    (
        "Api/Store.cs",
        "namespace Kiln;\npublic class Store : DbContext\n{\n#region Tables\n    public DbSet<Pot> Pots => Set<Pot>();\n    public DbSet<Shelf> Shelves { get; set; } = null!;\n#endregion\n}\n",
    ),
    (
        "Api/Things.cs",
        "namespace Kiln\n{\n    public class Stamped { public DateTime Made { get; set; } }\n    [Table(\"pots\")]\n    public class Pot : Stamped\n    {\n        public int ShelfId { get; set; }\n        public Shelf? Shelf { get; set; }\n        [NotMapped] public int Age { get; }\n    }\n\
         public class Shelf { public ICollection<Pot> Pots { get; } = []; }\n    public class PotDto { public int Id { get; set; } }\n}\n",
    ),
    (
        "Api/BaseController.cs",
        "[Authorize]\npublic class BaseController : ControllerBase { }\n",
    ),
    (
        "Api/PotsController.cs",
        "[Route(\"api/[controller]\")]\npublic class PotsController(Store store) : BaseController\n{\n    [HttpGet(\"{id}\")]\n    public async Task<Pot> One(int id) { if (User.IsInRole(Roles.Potter)) { } }\n}\n",
    ),
    (
        "Api/Work.cs",
        "using Hangfire;\npublic static class Roles { public const string Potter = \"Potter\"; public const string Glazer = \"Glazer\"; }\npublic class Cooler : BackgroundService\n{\n    void Go() { RecurringJob.AddOrUpdate(\"sweep\", () => Sweep(), Cron.Daily); }\n}\n",
    ),
    (
        "Api.Tests/Fake.cs",
        "using Xunit;\npublic class Fake : BackgroundService { }\n",
    ),
];

#[test]
fn an_application_is_read_whole() {
    let found = codebase(&FILES);
    assert_eq!(names(&found["entities"]), ["Pot", "Shelf"]);
    assert_eq!(
        names(&found["entities"][0]["fields"]),
        ["ShelfId", "Shelf", "Made"]
    );
    assert_eq!(names(&found["routes"][0]["routes"]), ["GET /api/Pots/{id}"]);
    assert_eq!(names(&found["jobs"]), ["Cooler", "sweep"]);
    has_all(
        &written(&FILES),
        &[
            "- Command to build: `dotnet build`",
            "- Framework: ASP.NET Core",
            "- Database: SQLite",
            "- ORM: Entity Framework Core",
            "- Entity `Pot`, table `pots`; belongs to `Shelf` [found: Api/Things.cs:5]",
            "- Roles in `Roles`: `Glazer` and `Potter`",
            "- Routes of `PotsController`: guards include `Authorize`",
            "- Framework: xUnit",
        ],
    );
}
