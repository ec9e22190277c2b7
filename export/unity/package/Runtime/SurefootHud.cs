using UnityEngine;

namespace Surefoot
{
    /// <summary>Writes the health and the time that are left in a corner of the screen, until a game has a display of its own.</summary>
    [RequireComponent(typeof(SurefootLevel))]
    [DisallowMultipleComponent]
    public sealed class SurefootHud : MonoBehaviour
    {
        SurefootLevel level;

        void OnEnable() => level = GetComponent<SurefootLevel>();

        void OnGUI()
        {
            if (level.body == null) return;
            string health = level.World.File.level.health.points > 0 ? $"Health {level.Health}   " : "";
            GUI.Label(new Rect(10, 10, 300, 24), health + (float.IsInfinity(level.SecondsLeft) ? "" : $"Time {level.SecondsLeft:0.0}"));
        }
    }
}
