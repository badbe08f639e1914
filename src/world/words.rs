//! Words that tell little about a change.

/// Those that the changes of most repositories have most often, and the next most often.
pub const VERY_COMMON: &str = "\
    0 1 add all an and any are as at base be build by can check code config const create data \
    default else error export failed false file for from function get has id if in is it json key \
    let list map message name new no not of on one only options or path read request result return \
    run set so start string that the this time to true type url use user value version when with";
pub const COMMON: &str = "\
    access action active after allow already api app append apply args async auth author available \
    await back because before block body bool boolean both but bytes call cannot case catch change \
    class cli client close com command complete connection contains content context continue control \
    copy count current date debug def delete dependencies description dev dir disable display do \
    does each empty enabled encoding end entry env err event every exception execute exists exit \
    failure fetch field filter final find first format found full func generate group handle have \
    header here host http https ignore import include index info initial input install instead int \
    interface internal into invalid item join keep label last len length level limit line load local \
    log logger main make manager match max may metadata method min missing mode model module must \
    need never next nil node non none normalize now null number object ok once open operation order \
    other out output own package params parse pass per prefix private process project provider \
    public push query raw re record remove replace repo report required resolve response root \
    runtime same schema script seconds see select self server service session settings shared should \
    single size skip some source split src state static status still store str struct success \
    support system target test text than them then through throw timeout token tool total try under \
    unknown up update valid var via void warning was we where which while will window without work \
    would write";

/// English words that only join others.
pub const FILLERS: &str = "\
    a an and are as at be by can for from if in is it its no not of on or so that the then this to \
    when will with you your";
