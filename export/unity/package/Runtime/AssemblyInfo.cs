using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("Surefoot.Editor")]
