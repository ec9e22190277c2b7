using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Surefoot")]
[assembly: InternalsVisibleTo("Surefoot.Editor")]
[assembly: InternalsVisibleTo("Surefoot.Tests")]
