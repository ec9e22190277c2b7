using System;
using System.Linq;

namespace Surefoot
{
    // A file for endless play. Its own level is the apron that two chunks in a row share.
    [Serializable]
    sealed class Pack
    {
        public string format = "";
        public Player player = new Player();
        public Level level = new Level();
        public Certificate certificate = new Certificate();
        public Chunk[] chunks = { };

        // Returns the world of each chunk, in which there is no goal. It throws a FormatException for a pack that cannot be played.
        public World[] Worlds()
        {
            if (chunks.Length == 0 || !certificate.camera.Given || chunks.Any(c => c.level.width < 2 * level.width || c.certificate.segments.Length < 3))
                throw new FormatException("it is not a whole pack for endless play; write it again with surefoot generate --endless, and export that");
            foreach (Chunk chunk in chunks)
            {
                chunk.level.goals = new Box[0];
                chunk.certificate.camera = certificate.camera;
            }
            return Array.ConvertAll(chunks, c => new World(new LevelFile { format = format, player = player, level = c.level, certificate = c.certificate }));
        }
    }

    [Serializable]
    sealed class Chunk
    {
        public double difficulty = 0;
        public Level level = new Level();
        public Certificate certificate = new Certificate();
    }

    [Serializable]
    sealed class EndlessFigures
    {
        public DirectorFigures director = new DirectorFigures();
    }
}
